export { AdminRefusal as default } from '@/components/admin/admin-refusal';
